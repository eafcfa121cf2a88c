package analysis

import "sync"

// A memo keeps the last value that was slow to derive from something unchanging.
type memo[K comparable, V any] struct {
	mu    sync.Mutex
	key   K
	value *V
}

func (m *memo[K, V]) get(key K, derive func() (V, error)) (V, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.value == nil || m.key != key {
		value, err := derive()
		if err != nil {
			return value, err
		}
		m.key, m.value = key, &value
	}
	return *m.value, nil
}
