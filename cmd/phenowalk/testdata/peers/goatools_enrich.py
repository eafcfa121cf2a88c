"""GO enrichment by goatools, under phenowalk's conventions.

    goatools_enrich.py OBO GAF GENES

Prints term, hits, size, p, Bonferroni and FDR for each term with a hit, after goatools' log.

goatools tests both sides by default, so it is given SciPy's one-sided test. Genes
are passed up is_a and part_of, and the population is every annotated gene.
"""

import sys
from pathlib import Path

from goatools.anno.gaf_reader import GafReader
from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GODag
from scipy.stats import fisher_exact


def one_sided(hits: int, listed: int, size: int, population: int) -> float:
    table = [[hits, listed - hits], [size - hits, population - listed - size + hits]]
    return float(fisher_exact(table, alternative="greater").pvalue)


def main(obo: str, gaf: str, genes: str) -> None:
    dag = GODag(obo, optional_attrs={"relationship"})
    listed = GafReader(gaf).get_id2gos(namespace="BP")
    known = {gene: {dag[term].id for term in terms if term in dag} for gene, terms in listed.items()}
    annotated = {gene: terms for gene, terms in known.items() if terms}
    corrections = ["bonferroni", "fdr_bh"]
    study = GOEnrichmentStudy(set(annotated), annotated, dag, relationships={"part_of"}, methods=corrections)
    study.pval_obj.calc_pvalue = one_sided
    results = study.run_study(set(Path(genes).read_text().split()))
    for r in results:
        if r.study_count:
            print(r.GO, r.study_count, r.pop_count, r.p_uncorrected, r.p_bonferroni, r.p_fdr_bh, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
