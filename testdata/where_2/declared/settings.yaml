systems:
  - {name: customer, kind: internal, packages: ["where_2/declared/customer/**"]}
