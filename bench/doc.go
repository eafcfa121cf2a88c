// Package bench holds the comparison with reference.py, an independent SciPy
// implementation: tests against its results in expected.json, and benchmarks that
// do its timed work. The script run prints them side by side, and times the rest
// of the product.
package bench
