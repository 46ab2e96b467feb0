gateway: false
