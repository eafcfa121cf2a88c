package analysis

import (
	"errors"
	"fmt"

	"github.com/phenowalk/phenowalk/internal/sparse"
)

// Sets are named sets of genes, such as GO processes, or of diseases, such as classes.
type Sets struct {
	*Index
	members *sparse.Matrix // sets by members
}

// NewSets gives set i of the index the members[i], each a position below size.
func NewSets(index *Index, size int, members [][]int) (*Sets, error) {
	if index == nil || size < 0 {
		return nil, errors.New("analysis: sets need an index, and a size that is not negative")
	}
	if len(members) != index.Len() {
		return nil, fmt.Errorf("analysis: %d member lists for %d sets", len(members), index.Len())
	}
	for _, list := range members {
		if err := checkPositions("member", list, size); err != nil {
			return nil, err
		}
	}
	return &Sets{index, sparse.FromLists(size, members)}, nil
}

// Members lists a set's members in ascending order.
func (s *Sets) Members(set int) []int { return s.members.Columns(set) }

func checkPositions(kind string, positions []int, size int) error {
	for _, i := range positions {
		if !within(i, size) {
			return fmt.Errorf("analysis: %s %d is outside 0 to %d", kind, i, size-1)
		}
	}
	return nil
}
