exclude: ["where_1/excluded/tools/**"]
