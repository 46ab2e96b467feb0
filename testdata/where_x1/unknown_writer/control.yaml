file: partner.go
old: "return json.NewEncoder(w).Encode(v)"
new: "_, err := json.Marshal(v); return err"
