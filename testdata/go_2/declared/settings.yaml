# The breaker is known only from this declaration.
policies:
  - {func: example.com/fixtures/go_2/declared/platform.Guard, provides: [breaker]}
