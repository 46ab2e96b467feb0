package main

import (
	"net"
	"net/smtp"
)

func main() {
	conn, _ := net.Dial("tcp", "mail.example:25")
	smtp.NewClient(conn, "mail.example")
}
