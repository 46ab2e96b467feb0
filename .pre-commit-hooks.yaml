- id: reslint
  name: reslint
  description: Checks that outbound calls run under timeouts, breakers, bulkheads and safe retries.
  entry: reslint
  language: golang
  # An edit in one package can cause a finding in another, so the whole module is linted.
  pass_filenames: false
  files: (\.go|(^|/)go\.(mod|work)|reslint[^/]*\.(ya?ml|json))$
