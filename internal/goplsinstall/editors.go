package goplsinstall

import (
	"fmt"
	"strings"
)

const editorSettings = `VS Code, in settings.json:

  "go.alternateTools": { "gopls": "%[1]s" },
  "go.toolsManagement.checkForUpdates": "off",

Neovim 0.11 or later, in init.lua:

  vim.lsp.config("gopls", {
    cmd = { "%[1]s" },
    filetypes = { "go", "gomod", "gowork" },
    root_markers = { "go.work", "go.mod", ".git" },
  })
  vim.lsp.enable("gopls")

GoLand does not use gopls; see https://github.com/reslint/reslint/blob/main/docs/editors.md#goland
`

// stringEscaper escapes the content of a JSON or Lua string.
var stringEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// FormatEditorSettings returns the lines that make each editor run the gopls at path.
func FormatEditorSettings(path string) string {
	return fmt.Sprintf(editorSettings, stringEscaper.Replace(path))
}
