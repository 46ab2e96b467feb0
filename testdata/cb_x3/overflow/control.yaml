file: overflow.go
old: "\tl.byTool[tool] = lim\n"
new: ""
