// Package argsjson converts task arguments to and from JSON, and returns an
// error wherever encoding/json or PostgreSQL's jsonb would change a value silently.
//
// The JSON form is that of encoding/json, as in every stored task. This package's
// errors name the path of a value and not the value, which may be confidential.
package argsjson

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
)

// MaxBytes is the size limit of encoded arguments.
const MaxBytes = 1 << 20

// Encode returns the JSON of args, provided that [Decode] restores an equal value from it.
func Encode[T any](args T) ([]byte, error) {
	encoded, err := json.Marshal(&args) // a pointer finds MarshalJSON on either receiver
	if err != nil {
		return nil, err
	}
	if len(encoded) > MaxBytes {
		return nil, fmt.Errorf("the JSON takes %d bytes, over the limit of %d; store the data and enqueue its id", len(encoded), MaxBytes)
	}
	if err := checkStorable(encoded); err != nil {
		return nil, err
	}
	decoded, err := Decode[T](encoded, nil)
	if err != nil {
		return nil, fmt.Errorf("the JSON would not decode: %w", err)
	}
	if found := new(comparison).findDifference(reflect.ValueOf(&args).Elem(), reflect.ValueOf(&decoded).Elem()); found != nil {
		return nil, found
	}
	return encoded, nil
}

// checkStorable rejects what jsonb would drop (a duplicate name) or fail on
// (U+0000, invalid Unicode). A failure would abort the caller's transaction.
func checkStorable(encoded []byte) error {
	hasEscapedNUL := bytes.Contains(encoded, []byte(`\u0000`))
	decoder := jsontext.NewDecoder(bytes.NewBuffer(encoded))
	for {
		token, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case hasEscapedNUL && strings.ContainsRune(token.String(), 0):
			return fmt.Errorf("the string at %q contains U+0000, which PostgreSQL cannot store; use []byte", formatPath(decoder))
		}
	}
}
