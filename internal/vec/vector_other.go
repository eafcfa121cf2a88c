//go:build !amd64

package vec

func vectorKernels() []*kernels { return nil }
