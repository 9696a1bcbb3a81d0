version: "2"

linters:
  default: standard
  enable: [gocritic, misspell, unconvert]
  settings:
    gocritic:
      disabled-checks: [ifElseChain]
  exclusions:
    presets: [std-error-handling]
    paths: [core/internal/syntax/parser/ppl_parser.go, node_modules]

formatters:
  enable: [gofmt]
  exclusions:
    paths: [core/internal/syntax/parser/ppl_parser.go, node_modules]
