file: settings.yaml
old: "gateway: false"
new: "gateway: true"
