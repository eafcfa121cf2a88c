//go:build !unix

package atomicfile

func lock(string) (unlock func()) { return func() {} }
