package bulk

import (
	"slices"
	"testing"
)

func TestAListHoldsWhatWasAdded(t *testing.T) {
	var l List[int]
	if l.Slice() != nil {
		t.Error("an empty list is not nil")
	}
	want := Make[int](300*chunkLen + 5)
	for i := range want {
		l.Add(i)
		*l.At(i / 2) = -i
		want[i] = i
		want[i/2] = -i
	}
	if l.Len() != len(want) || !slices.Equal(l.Slice(), want) {
		t.Errorf("the list of %d values differs from a slice of %d", l.Len(), len(want))
	}
}
