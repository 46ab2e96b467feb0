# Two packages are one system.
systems:
  - {name: bank, packages: ["iso_x1/declared/cards", "iso_x1/declared/loans"]}
