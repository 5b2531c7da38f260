package ring

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func FuzzMembersAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"a":1,"a":2}`, `{"\u0074itle":"x","t\"\\":null}`, "{\"\xff\":\"\xfe\"}", `{"\ud800":1,"\ud83c\udf89":2}`,
		" {\t\"a\" :\r\n[ 1 , {} ] , \"b\" : -0.0e+1 } ", `{}`, `null`, `[]`, `"{}"`, `{"":1e999}`,
		`{"a":` + strings.Repeat("[", 9000) + strings.Repeat("]", 9000) + `}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !json.Valid(data) {
			return
		}
		var want map[string]json.RawMessage
		_ = json.Unmarshal(data, &want) // which leaves it nil for all but an object
		got, isObject := Members(data)
		if isObject != (want != nil) || isObject && !reflect.DeepEqual(got, want) {
			t.Errorf("%q has the members %q, want %q", data, got, want)
		}
	})
}
