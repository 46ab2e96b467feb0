package codec

import (
	"encoding/binary"
	"fmt"
	"go/token"
	"io"
	"math"
	"reflect"
)

// Decode returns the value that Encode wrote to data. It adds positionOffset to every valid token.Pos, so
// that values from several file sets can share one.
func Decode[T any](data []byte, positionOffset int) (value *T, err error) {
	defer func() {
		// Malformed data causes an index or a type panic.
		if cause := recover(); cause != nil {
			value, err = nil, fmt.Errorf("decoding %T: %v", value, cause)
		}
	}()
	d := decoder{data: data, positionOffset: int64(positionOffset)}
	d.readValue(reflect.ValueOf(&value).Elem())
	if len(d.data) > 0 {
		return nil, fmt.Errorf("decoding %T: %d trailing bytes", value, len(d.data))
	}
	return value, nil
}

type decoder struct {
	data           []byte
	positionOffset int64
	strings        []string
	pointers       []reflect.Value
}

var positionType = reflect.TypeFor[token.Pos]()

func (d *decoder) skipBytes(count int) {
	if count <= 0 {
		panic(io.ErrUnexpectedEOF)
	}
	d.data = d.data[count:]
}

func (d *decoder) readUint() uint64 {
	value, size := binary.Uvarint(d.data)
	d.skipBytes(size)
	return value
}

// readLength returns -1 for nil. Every element takes at least one byte, which bounds the allocation.
func (d *decoder) readLength() int {
	length := d.readUint()
	if length > uint64(len(d.data))+1 {
		panic(io.ErrUnexpectedEOF)
	}
	return int(length) - 1
}

// readValue decodes into target, which must hold its zero value.
func (d *decoder) readValue(target reflect.Value) {
	switch kind := target.Kind(); {
	case target.CanInt():
		value, size := binary.Varint(d.data)
		d.skipBytes(size)
		if value != 0 && target.Type() == positionType {
			value += d.positionOffset
		}
		target.SetInt(value)
	case target.CanUint():
		target.SetUint(d.readUint())
	case target.CanFloat():
		target.SetFloat(math.Float64frombits(d.readUint()))
	case kind == reflect.Bool:
		target.SetBool(d.readUint() != 0)
	case kind == reflect.String:
		target.SetString(d.readString())
	case kind == reflect.Struct:
		for index := d.readUint(); index != 0; index = d.readUint() {
			d.readValue(target.Field(int(index) - 1))
		}
	case kind == reflect.Array:
		d.readElements(target)
	case kind == reflect.Pointer:
		d.readPointer(target)
	case kind == reflect.Slice:
		if length := d.readLength(); length >= 0 {
			target.Set(reflect.MakeSlice(target.Type(), length, length))
			d.readElements(target)
		}
	case kind == reflect.Map:
		d.readMap(target)
	default:
		d.readUint() // a nil interface, function or channel
	}
}

func (d *decoder) readString() string {
	id := d.readUint()
	if id > uint64(len(d.strings)) {
		length := d.readUint()
		d.strings, d.data = append(d.strings, string(d.data[:length])), d.data[length:]
	}
	return d.strings[id-1]
}

func (d *decoder) readPointer(target reflect.Value) {
	id := d.readUint()
	if id == 0 {
		return
	}
	if id > uint64(len(d.pointers)) {
		pointer := reflect.New(target.Type().Elem())
		d.pointers = append(d.pointers, pointer)
		d.readValue(pointer.Elem())
	}
	target.Set(d.pointers[id-1])
}

func (d *decoder) readElements(target reflect.Value) {
	for i := range target.Len() {
		d.readValue(target.Index(i))
	}
}

func (d *decoder) readMap(target reflect.Value) {
	length := d.readLength()
	if length < 0 {
		return
	}
	target.Set(reflect.MakeMapWithSize(target.Type(), length))
	for range length {
		key, value := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		d.readValue(key)
		d.readValue(value)
		target.SetMapIndex(key, value)
	}
}
