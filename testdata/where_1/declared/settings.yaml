outbound: [example.com/fixtures/where_1/declared/paysdk]
policies:
  - {func: example.com/fixtures/where_1/declared/mesh.Run, provides: [breaker, timeout, bulkhead]}
  - {func: example.com/fixtures/where_1/declared/mesh.Bound, provides: [timeout]}
