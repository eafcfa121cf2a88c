// Package data holds the manifest of the real inputs. The files themselves are
// downloaded on first use, as several may not be redistributed.
package data

import _ "embed" // for the manifest

// Manifest is sources.tsv: each file's name, size, SHA-256, address, terms and content.
//
//go:embed sources.tsv
var Manifest string
