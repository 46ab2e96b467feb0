layers:
  clients: ["where_1/raw_clients/faxapi"]
