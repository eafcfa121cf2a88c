package analysis

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// builtIn holds each built-in method with its defaults. A method's parameters
// are its fields, named in lower case.
func builtIn() map[string]Method {
	return map[string]Method{
		"birw":       NewBiRW(),
		"prince":     NewPRINCE(),
		"rwrh":       NewRWRH(),
		"cipher-sp":  CIPHER{ShortestPaths: true},
		"cipher-dn":  CIPHER{},
		"fusion":     NewFusion(),
		"degree":     Degree{},
		"popularity": Popularity{},
	}
}

// ParseMethod reads a method as the command line writes it: a name, then any
// parameters that differ from its defaults, as in "birw:alpha=0.6,left=2".
func ParseMethod(spec string) (Method, error) {
	name, settings, _ := strings.Cut(strings.ToLower(spec), ":")
	name = strings.TrimSpace(name)
	defaults, ok := builtIn()[name]
	if !ok {
		return nil, fmt.Errorf("analysis: there is no method %q; choose from %s", name, strings.Join(slices.Sorted(maps.Keys(builtIn())), ", "))
	}
	method := reflect.New(reflect.TypeOf(defaults)).Elem()
	method.Set(reflect.ValueOf(defaults))
	names, given := parameterNames(defaults), map[string]bool{}
	for _, setting := range strings.FieldsFunc(settings, func(r rune) bool { return r == ',' }) {
		key, text, _ := strings.Cut(setting, "=")
		key = strings.TrimSpace(key)
		field := slices.Index(names, key)
		switch {
		case len(names) == 0:
			return nil, fmt.Errorf("analysis: %s takes no parameters", name)
		case field < 0:
			return nil, fmt.Errorf("analysis: %s has no parameter %q; it has %s", name, key, strings.Join(names, ", "))
		case given[key]:
			return nil, fmt.Errorf("analysis: %s's %s is given twice", name, key)
		}
		given[key] = true
		if want := setParameter(method.Field(field), strings.TrimSpace(text)); want != "" {
			return nil, fmt.Errorf("analysis: %s's %s must be %s, not %q", name, key, want, text)
		}
	}
	m := method.Interface().(Method)
	if err := m.(interface{ check() error }).check(); err != nil {
		return nil, err
	}
	return m, nil
}

// setParameter sets a field from text, or says what the text should have been.
func setParameter(field reflect.Value, text string) (want string) {
	switch field.Kind() {
	case reflect.Bool:
		value, err := strconv.ParseBool(text)
		if field.SetBool(value); err != nil {
			return "true or false"
		}
	case reflect.Int:
		value, err := strconv.Atoi(text)
		if field.SetInt(int64(value)); err != nil {
			return "a whole number"
		}
	default:
		value, err := strconv.ParseFloat(text, 64)
		if field.SetFloat(value); err != nil {
			return "a number"
		}
	}
	return ""
}

func parameterNames(m Method) (names []string) {
	for field := range reflect.TypeOf(m).Fields() {
		names = append(names, strings.ToLower(field.Name))
	}
	return names
}

// spec writes a built-in method as [ParseMethod] reads it.
func spec(name string, m Method) string {
	var settings []string
	values, defaults := reflect.ValueOf(m), reflect.ValueOf(builtIn()[name])
	for i, key := range parameterNames(m) {
		if value := values.Field(i); !value.Equal(defaults.Field(i)) {
			settings = append(settings, fmt.Sprintf("%s=%v", key, value))
		}
	}
	if len(settings) == 0 {
		return name
	}
	return name + ":" + strings.Join(settings, ",")
}

// checkAlpha refuses zero, which ignores the networks, and is what a struct that omits Alpha has.
func checkAlpha(method string, alpha float64) error {
	if alpha > 0 && alpha <= 0.999 {
		return nil
	}
	return fmt.Errorf("analysis: %s's alpha must be above 0 and at most 0.999, not %v", method, alpha)
}

// checkRange reports a parameter outside [low, high].
func checkRange[T int | float64](method, name string, value, low, high T) error {
	if math.IsNaN(float64(value)) || value < low || value > high {
		return fmt.Errorf("analysis: %s's %s must be from %v to %v, not %v", method, name, low, high, value)
	}
	return nil
}
