package table

import (
	"context"
	"errors"
	"io"
)

// Read makes a table from a file. The user's mistakes come back as *diag.Error.
func Read(ctx context.Context, name string, r io.Reader, options Options) (*Table, error) {
	return nil, errors.ErrUnsupported
}
