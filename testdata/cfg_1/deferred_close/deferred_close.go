package crashdeferclose

type Reader interface {
	Handle(func() error)
	Close() error
}

func Read(open func(string) Reader, topic string, h func() error) {
	r := open(topic)
	defer r.Close()
	r.Handle(h)
}
