systems:
  - {name: customer, kind: internal, packages: ["cfg_3/declared/crm/**"]}
