file: lookalikes.go
old: "\terr := check()\n"
new: "\tif !m.healthy && time.Since(m.checkedAt) < time.Minute {\n\t\treturn errors.New(\"circuit open\")\n\t}\n\terr := check()\n"
