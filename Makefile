# Every module with code of our own. Those under a testdata directory are bad on purpose.
MODULES  := $(sort $(patsubst %/go.mod,%,$(shell find . -name testdata -prune -o -name go.mod -print)))
FIXTURES := $(sort $(patsubst %/go.mod,%,$(shell find . -path '*/testdata/*' -name go.mod)))
BIN      := $(CURDIR)/bin
# The race detector needs a C compiler; without one, Go turns cgo off.
RACE     := $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

.PHONY: build demo test quick vet lint gopls golangci-lint run-after drill bench bench-scale bench-runtime docs generate tidy

build:
	go build -o bin/reslint ./cmd/reslint

# examples/before breaks the rules on purpose, so the exit code to expect is 1.
demo: build
	bin/reslint -C examples ./before/...; test $$? -eq 1

# Tests that start programs depend on files that go test cannot see, hence -count=1.
# The vet target runs go vet, and tests/hosts tests the two programs in plugin/.
# A test that lacks PostgreSQL, Chromium or git is listed under "Skipped" with how to get it.
test:
	@for module in $(FIXTURES) runtime examples; do go -C $$module mod download || exit; done
	@go -C tests/hosts build -o "$(BIN)/gotestsum" gotest.tools/gotestsum
	@$(if $(RACE),,echo "Skipping the race detector: install a C compiler to get it.")
	@failed=; for module in $(filter-out ./plugin/%,$(MODULES)); do \
		echo "== $$module"; \
		case $$module in ./runtime*) race=$(RACE);; *) race=;; esac; \
		(cd $$module && "$(BIN)/gotestsum" --format-hide-empty-pkg -- -count=1 -vet=off -timeout=30m $$race ./...) || failed="$$failed $$module"; \
	done; \
	test -z "$$failed" || { echo "Tests failed in:$$failed"; exit 1; }

# The linter's unit tests and every finding on the fixtures. It builds no other driver and needs no server.
quick:
	go test -vet=off ./internal/...
	go test -vet=off ./analyzers -run 'TestGolden|TestLinked|TestRuleExamples'

# go vet also type-checks every package, with its tests.
vet:
	@failed=; for module in $(MODULES); do \
		echo "== $$module"; \
		go -C $$module vet ./... || failed="$$failed $$module"; \
	done; \
	test -z "$$failed" || { echo "go vet failed in:$$failed"; exit 1; }

lint: golangci-lint
	@failed=; for module in $(MODULES); do \
		echo "== $$module"; \
		(cd $$module && "$(BIN)/golangci-lint" run --config "$(CURDIR)/.golangci.yml" ./...) || failed="$$failed $$module"; \
	done; \
	test -z "$$failed" || { echo "Lint failed in:$$failed"; exit 1; }

gopls golangci-lint:
	go -C plugin/$@ build -o "$(BIN)/$@" .

run-after:
	go -C examples run ./after/cmd/demo

drill:
	go -C examples run ./drill

# FLAGS=-help lists what these two can select.
bench:
	go -C benchmarks build -o "$(BIN)/peers" ./peers
	bin/peers $(FLAGS) "$(or $(MODULE),$(error name a module: make bench MODULE=path))"

bench-scale:
	go -C benchmarks build -o "$(BIN)/scale" ./scale
	bin/scale $(FLAGS)

bench-runtime:
	go -C runtime/benchmarks test -run='^$$' -bench=. -benchmem ./...
	go -C runtime test -run='^$$' -bench=. -benchmem ./...

docs:
	go test ./internal/ruledoc -update

# Run this after changing plugin/gopls, of which "reslint install gopls" embeds a copy.
generate:
	go test ./internal/goplsinstall -run TestArchiveMatchesModule -update

# Run this after changing a go.mod that other modules reach through a replace directive.
tidy:
	@for module in $(MODULES) $(FIXTURES); do go -C $$module mod tidy || exit; done
	@$(MAKE) generate
