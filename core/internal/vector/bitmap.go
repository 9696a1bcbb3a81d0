package vector

import (
	"github.com/apache/arrow-go/v18/arrow/bitutil"
)

// Bitmap is Arrow's validity bitmap: a set bit for each row that is not null, starting at bit
// Offset. The zero Bitmap says that no row is null.
type Bitmap struct {
	Bits   []byte
	Offset int
}

// All reports whether the bitmap is known to have every row.
func (b Bitmap) All() bool { return b.Bits == nil }

// Has reports whether a row is not null.
func (b Bitmap) Has(row int) bool {
	bit := uint(b.Offset + row)
	return b.Bits == nil || b.Bits[bit>>3]&(1<<(bit&7)) != 0
}

// Count returns how many of the first length rows are not null.
func (b Bitmap) Count(length int) int {
	if b.All() {
		return length
	}
	return bitutil.CountSetBits(b.Bits, b.Offset, length)
}

// From returns the bitmap of the rows from start on.
func (b Bitmap) From(start int) Bitmap {
	if b.All() {
		return b
	}
	return Bitmap{b.Bits, b.Offset + start}
}

// Clear marks one of length rows as null. The caller must own the bitmap: it started as the zero
// Bitmap, or came from ValidInAll.
func (b *Bitmap) Clear(row, length int) {
	if b.All() {
		b.Bits = make([]byte, (length+7)/8)
		for i := range b.Bits {
			b.Bits[i] = 0xff
		}
	}
	bitutil.ClearBit(b.Bits, b.Offset+row)
}

// ValidInAll returns a new bitmap of the rows that are null in none of the vectors.
func ValidInAll(vectors ...*Vector) Bitmap {
	var valid Bitmap
	for _, v := range vectors {
		switch {
		case v.valid.All():
		case valid.All():
			valid = v.valid.clone(v.length)
		default:
			bitutil.BitmapAnd(valid.Bits, v.valid.Bits, 0, int64(v.valid.Offset), valid.Bits, 0, int64(v.length))
		}
	}
	return valid
}

func (b Bitmap) clone(length int) Bitmap {
	bits := make([]byte, (length+7)/8)
	bitutil.CopyBitmap(b.Bits, b.Offset, length, bits, 0)
	return Bitmap{Bits: bits}
}

func (b Bitmap) aligned(length int) Bitmap {
	if b.Offset == 0 {
		return b
	}
	return b.clone(length)
}
