package analysis_test

import (
	"context"
	"fmt"
	"log"

	"github.com/phenowalk/phenowalk/pkg/analysis"
)

func ExampleRanker() {
	ctx := context.Background()
	d, err := analysis.Load(ctx, "example")
	if err != nil {
		log.Fatal(err)
	}
	q, _, err := d.Ask(analysis.Question{Disease: "SD:0001"})
	if err != nil {
		log.Fatal(err)
	}
	ranker, err := analysis.NewRanker(ctx, d, analysis.NewBiRW())
	if err != nil {
		log.Fatal(err)
	}
	ranking, err := ranker.Rank(ctx, q, analysis.RankOptions{Top: 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ranking.Table().Select("rank", "gene", "score", "known"))

	why, err := ranker.Explain(ctx, q, ranking.Genes[1].Gene)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(why.Table(1).Select("evidence", "path", "share"))
	// Output:
	// rank  gene      score  known
	//    1  GENE193  0.2475  true
	//    2  GENE673  0.0148  false
	//    3  GENE44   0.0147  false
	// evidence      path                share
	// known link    GENE193 > GENE673  0.9963
	// 1 other link                     0.0037
}
