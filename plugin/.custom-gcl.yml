# Copy this file to your project and run "golangci-lint custom" to build ./custom-gcl.
version: v2.16.0
plugins:
  - module: github.com/reslint/reslint
    import: github.com/reslint/reslint/plugin
    version: latest # pin a release for repeatable builds
