file: partner.go
old: "if _, err := io.Copy(f.conn, bytes.NewReader(q)); err != nil {\n\t\t\treturn nil, err\n\t\t}\n\t\treturn io.ReadAll(f.conn)"
new: "return bytes.ToUpper(q), io.EOF"
