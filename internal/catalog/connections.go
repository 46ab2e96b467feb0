package catalog

import "strings"

// ConnectionRole is what a function does with a network connection, or with a reader or writer on one.
type ConnectionRole uint8

// The roles of a function.
const (
	// KeepsConnection is any function that is not listed. It may store the connection or set a deadline on it.
	KeepsConnection ConnectionRole = iota
	// DialsConnection returns a connection with no deadline.
	DialsConnection
	// DialsAndReads dials and waits for the server, and accepts no deadline.
	DialsAndReads
	// WrapsConnection returns a value that reads from or writes to its argument.
	WrapsConnection
	// ReadsConnection waits for the peer.
	ReadsConnection
	ClosesConnection
	// UsesConnection neither waits for the peer to send nor limits a later read.
	UsesConnection
)

// connectionRoles is keyed by import path and function name. A method is "*." and its name.
var connectionRoles = func() map[string]ConnectionRole {
	all := map[string]ConnectionRole{}
	for role, list := range map[ConnectionRole]string{
		DialsConnection: `net.Dial net.DialTimeout net.DialTCP net.DialUDP net.DialUnix net.*.Dial net.*.DialContext net.*.DialTCP net.*.DialUDP
			crypto/tls.Dial crypto/tls.DialWithDialer crypto/tls.*.Dial crypto/tls.*.DialContext net/textproto.Dial`,
		DialsAndReads: `net/smtp.SendMail net/smtp.Dial`,
		WrapsConnection: `crypto/tls.Client bufio.NewReader bufio.NewReaderSize bufio.NewScanner bufio.NewWriter bufio.NewWriterSize bufio.NewReadWriter
			io.LimitReader net/textproto.NewConn net/textproto.NewReader net/textproto.NewWriter
			encoding/json.NewDecoder encoding/json.NewEncoder encoding/gob.NewDecoder encoding/gob.NewEncoder encoding/xml.NewDecoder`,
		ReadsConnection: `net/smtp.NewClient crypto/tls.*.Handshake net/http.ReadResponse golang.org/x/crypto/ssh.NewClientConn
			net.*.Read net.*.ReadFromUDP crypto/tls.*.Read io.*.Read io.ReadAll io.ReadFull io.ReadAtLeast io/ioutil.ReadAll encoding/binary.Read
			bufio.*.Read bufio.*.ReadByte bufio.*.ReadBytes bufio.*.ReadLine bufio.*.ReadSlice bufio.*.ReadString bufio.*.Peek bufio.*.Scan
			net/textproto.*.ReadLine net/textproto.*.ReadResponse net/textproto.*.ReadCodeLine net/textproto.*.ReadMIMEHeader
			encoding/json.*.Decode encoding/gob.*.Decode encoding/xml.*.Decode fmt.Fscan fmt.Fscanf fmt.Fscanln`,
		ClosesConnection: `net.*.Close crypto/tls.*.Close io.*.Close net/textproto.*.Close`,
		UsesConnection: `net.*.Write net.*.CloseWrite net.*.LocalAddr net.*.RemoteAddr net.*.SetWriteDeadline net.*.SetNoDelay
			crypto/tls.*.Write crypto/tls.*.SetWriteDeadline crypto/tls.*.ConnectionState crypto/tls.*.HandshakeContext
			io.*.Write io.WriteString fmt.Fprint fmt.Fprintf fmt.Fprintln bufio.*.Write bufio.*.WriteString bufio.*.Flush bufio.*.Buffer bufio.*.Split
			encoding/binary.Write encoding/json.*.Encode encoding/gob.*.Encode net/http.*.Write net/textproto.*.Cmd net/textproto.*.PrintfLine`,
	} {
		for name := range strings.FieldsSeq(list) {
			all[name] = role
		}
	}
	return all
}()

// LookupConnectionRole returns the role of the function or method name of the package at path.
func LookupConnectionRole(path, name string, isMethod bool) ConnectionRole {
	if isMethod {
		return connectionRoles[path+".*."+name]
	}
	return connectionRoles[path+"."+name]
}
