layers:
  core: ["oas_4/listed_core/model/**"]
