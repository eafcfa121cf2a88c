package format

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Name is how a file refers to a gene, a disease or a set.
type Name struct {
	ID    string
	Label string // a symbol or title, if the file gives one beside the id
}

// Tidy undoes what typing and word processors do to an identifier: spaces around
// it, full-width letters, loose accents, typographic dashes and apostrophes, and
// a whole number written as 7157.0 or, with all its digits, as 7.157E+03.
func Tidy(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			text = typography.Replace(norm.NFKC.String(text))
			break
		}
	}
	text = strings.TrimSpace(text)
	if whole, ok := strings.CutSuffix(text, ".0"); ok && isDigits(whole) {
		return whole
	}
	if strings.IndexByte(text, '+') > 0 {
		if m := exponentForm.FindStringSubmatch(text); m != nil && m[3] == strconv.Itoa(len(m[2])) {
			return m[1] + m[2]
		}
	}
	return text
}

var exponentForm = regexp.MustCompile(`^([1-9])[.,](\d+)[eE]\+0*(\d+)$`)

var typography = strings.NewReplacer("\u2010", "-", "\u2013", "-", "\u2014", "-", "\u2212", "-",
	"\u2018", "'", "\u2019", "'", "\u200b", "", "\ufeff", "")

const month = `(jan|feb|mar|mär|mrz|apr|may|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-z]{0,6}\.?`

var (
	spreadsheetDate = regexp.MustCompile(`(?i)^(\d{1,2}[-/. ]+` + month + `([-/. ]+\d{2,4})?` +
		`|(jan|feb|mar|march|apr|may|jun|jul|aug|sep|sept|oct|nov|dec)[-/ ]\d{1,2}` +
		`|(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[/.]\d\d?[/.]\d\d(\d\d)?)([ T]00:00(:00)?)?)$`)
	formattedNumber  = regexp.MustCompile(`^(\d([.,]\d+)?[eE]\+\d+|[1-9]\d{0,2}([,. ]\d{3})+)$`)
	spreadsheetError = regexp.MustCompile(`^#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)$`)
	missing          = regexp.MustCompile(`(?i)^(-|\.|\?|na|n/a|nan|null|none|[+-]?inf(inity)?)$`)

	omimID  = regexp.MustCompile(`(?i)^(?:(?:o?mim|d_)[:_ #]*|#)?([1-6]\d{5})$`)
	orphaID = regexp.MustCompile(`(?i)^orpha(?:net|code)?[:_ ]*(\d+)$`)
	termID  = regexp.MustCompile(`(?i)^(?:http://purl\.obolibrary\.org/obo/)?(hp|go|mp)[:_] ?(\d{7})$`)
)

// CheckID says why text cannot be an identifier, if it cannot.
func CheckID(text string) error {
	switch {
	case text == "":
		return errors.New("an identifier is missing")
	case len(text) > maxNameBytes:
		return fmt.Errorf("an identifier is longer than %d bytes, the limit", maxNameBytes)
	case !utf8.ValidString(text), strings.ContainsRune(text, 0):
		return fmt.Errorf("%q: %w", text, errNotText)
	case strings.ContainsFunc(text, unicode.IsControl):
		return fmt.Errorf("%q holds a tab, a line break or another control character", text)
	case text[0] == '#' && spreadsheetError.MatchString(text), text == "NA", strings.EqualFold(text, "N/A"), text == "NaN", text == "-":
		return fmt.Errorf("%q marks a missing value where an identifier should be", text)
	case strings.ContainsAny(text, "-/. ") && spreadsheetDate.MatchString(text):
		return fmt.Errorf("%q is a date, which a spreadsheet makes of a symbol such as SEPT1 or MARCH1; give the current symbol or an id", text)
	case text[0] <= '9' && formattedNumber.MatchString(text):
		return fmt.Errorf("%q is an id that was formatted as a number, with an exponent or a thousands mark; save the ids as text", text)
	}
	return nil
}

// DiseaseID writes an OMIM or Orphanet id in its usual form, and leaves other text alone.
func DiseaseID(text string) string {
	if number, ok := strings.CutPrefix(text, "OMIM:"); ok && isDigits(number) {
		return text
	}
	if m := omimID.FindStringSubmatch(text); m != nil {
		return "OMIM:" + m[1]
	}
	if m := orphaID.FindStringSubmatch(text); m != nil {
		return "ORPHA:" + m[1]
	}
	return text
}

// TermID writes an HPO, GO or MP id in its usual form, and leaves other text alone.
func TermID(text string) string {
	if len(text) == len("HP:0000001") && strings.HasPrefix(text, "HP:") {
		return text
	}
	if m := termID.FindStringSubmatch(text); m != nil {
		return strings.ToUpper(m[1]) + ":" + m[2]
	}
	return text
}

// IsTermID recognises a well-formed HPO, GO or MP id.
func IsTermID(text string) bool { return termID.MatchString(text) }

// label makes a cell fit to show, on one line, and frees it from its block.
func label(cell string) string {
	if cell == "-" {
		return ""
	}
	if !strings.ContainsFunc(cell, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return strings.Clone(cell)
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(cell, "\ufffd"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.Clone(strings.Join(words, " "))
}

// A namer numbers the identifiers of a file in order of appearance, checking each once.
type namer struct {
	names    []Name
	numbers  map[string]int32    // by every spelling met
	standard func(string) string // the usual form of an id; nil if there is none
}

func (n *namer) number(cell, title string) (int32, error) {
	i, ok := n.numbers[cell]
	if !ok {
		id := Tidy(cell)
		if n.standard != nil {
			id = n.standard(id)
		}
		if err := CheckID(id); err != nil {
			return 0, err
		}
		if err := checkLimit(len(n.numbers)+1, maxNames, "different identifiers"); err != nil {
			return 0, err
		}
		if n.numbers == nil {
			n.numbers = map[string]int32{}
		}
		if i, ok = n.numbers[id]; !ok {
			i, id = int32(len(n.names)), strings.Clone(id)
			n.names, n.numbers[id] = append(n.names, Name{ID: id}), i
		}
		if cell != id {
			n.numbers[strings.Clone(cell)] = i
		}
	}
	if title != "" && n.names[i].Label == "" {
		n.names[i].Label = label(title)
	}
	return i, nil
}

// name is number for a caller that wants the name itself.
func (n *namer) name(cell, title string) (Name, error) {
	i, err := n.number(cell, title)
	if err != nil {
		return Name{}, err
	}
	return n.names[i], nil
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return false
		}
	}
	return text != ""
}

// isNumber recognises a finite number, with a decimal point or comma.
func isNumber(cell string) bool {
	if cell == "" || cell[0] > '9' && cell[0] < utf8.RuneSelf {
		return false
	}
	_, err := strconv.ParseFloat(strings.Replace(Tidy(cell), ",", ".", 1), 64)
	return err == nil
}

func isFraction(cell string) bool {
	return isNumber(cell) && !isDigits(Tidy(cell)) && !formattedNumber.MatchString(cell)
}

var thousands = regexp.MustCompile(`^[1-9]\d{0,2}([,.]\d{3})+$`)

func (t *table) showsDecimalComma(cell string) bool {
	return strings.Contains(cell, ",") && isNumber(cell) && (t.separator == ';' || !thousands.MatchString(cell))
}

// weight reads a number that is finite and not negative.
func (t *table) weight(cell string) (float64, error) {
	if value, n := plainDecimal(cell, t.decimalMark()); n > 0 && n == len(cell) {
		return value, nil
	}
	text := Tidy(cell)
	if strings.Contains(text, ",") != t.decimalComma && thousands.MatchString(text) {
		return 0, fmt.Errorf("%q may have a decimal mark or a thousands mark; write numbers as 1234.5", cell)
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	switch {
	case cell == "":
		return 0, errors.New("a weight is missing")
	case errors.Is(err, strconv.ErrSyntax), strings.Contains(text, "_"):
		return 0, fmt.Errorf("the weight %.40q is not a number", cell)
	case !(value >= 0 && value <= math.MaxFloat32):
		return 0, fmt.Errorf("the weight %.40q must be finite and not negative", cell)
	}
	return value, nil
}

func (t *table) decimalMark() byte {
	if t.decimalComma {
		return ','
	}
	return '.'
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// plainDecimal reads a number such as 0.25 from the start of text, and returns
// its length. It takes up to 15 digits, for which one division rounds exactly as
// strconv does, in a third of the time. A length of zero means that it cannot.
func plainDecimal(text string, mark byte) (value float64, length int) {
	var digits uint64
	i := 0
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		digits = 10*digits + uint64(text[i]-'0')
	}
	whole, decimals := i, 0
	if i < len(text) && text[i] == mark {
		for i++; i < len(text) && text[i]-'0' <= 9; i++ {
			digits = 10*digits + uint64(text[i]-'0')
		}
		decimals = i - whole - 1
	}
	if whole == 0 || whole+decimals >= len(powersOfTen) {
		return 0, 0
	}
	return float64(int64(digits)) / powersOfTen[decimals], i
}
