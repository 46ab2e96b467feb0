package zeroname

import (
	"encoding/json"

	"github.com/afex/hystrix-go/hystrix"
)

type Config struct {
	hystrix.CommandConfig
	Name string
}

func decode(raw []byte, into any) error { return json.Unmarshal(raw, into) }

func Setup(raw []byte) error {
	var c Config
	if err := decode(raw, &c); err != nil {
		return err
	}
	hystrix.ConfigureCommand(c.Name, hystrix.CommandConfig{Timeout: c.Timeout})
	return nil
}
