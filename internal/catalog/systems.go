package catalog

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// multiServiceSDK matches an import path in a module family with one package per service. Its only
	// submatch that participates is the service.
	multiServiceSDK = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`github\.com/aws/aws-sdk-go(?:-v2)?/(?:service|feature)/([^/]+)`,
		`github\.com/Azure/azure-sdk-for-go/sdk/(?:.*/)?((?:az|arm)[^/]+)`,
		`(?:cloud\.google\.com/go|google\.golang\.org/api|golang\.org/x)/([^/]+)`,
	}, "|") + `)`)
	// hostedRepository matches the repository in an import path on a code host.
	hostedRepository = regexp.MustCompile(`^(?:github\.com|gitlab\.com|bitbucket\.org)/[^/]+/[^/]+`)
	// genericWord matches a word of an import path or a service name that does not identify a system.
	genericWord = regexp.MustCompile(`^(?i:(api)?v\d+((alpha|beta)\d*)?|go|golang|sdk|for|lib|driver|official|com|org|io|in|dev|net|` +
		`(api|http|rest|grpc)?(clients?)?|apis|openapi|swagger|oas|rpc|pb|proto|gen|generated|operations|` +
		`services?|query|health|internal|pkg|adapters?|infra|infrastructure|external)$`)
	wordSeparator = regexp.MustCompile(`[-_.]`)
)

// NameSDK returns the short name of the system that the dependency package importPath calls, such as "s3" or
// "stripe", or "". An empty module is estimated from importPath.
func NameSDK(importPath, module string) string {
	if match := multiServiceSDK.FindStringSubmatch(importPath); match != nil {
		return strings.Join(match[1:], "")
	}
	for _, candidate := range []string{module, hostedRepository.FindString(importPath)} {
		if candidate != "" {
			return NameClientPackage(candidate)
		}
	}
	return NameClientPackage(importPath)
}

// NameClientPackage returns the last element of path that identifies a system, without its generic words, or "".
func NameClientPackage(path string) string {
	for _, element := range slices.Backward(strings.Split(path, "/")) {
		if words := slices.DeleteFunc(wordSeparator.Split(element, -1), genericWord.MatchString); len(words) > 0 {
			return strings.Join(words, "-")
		}
	}
	return ""
}

// NameRPCService returns the name of a gRPC service as its generated Go code spells it: "Orders" for
// "shop.v1.orders". It returns "" for a name that does not identify a system, such as "Service".
func NameRPCService(service string) string {
	name := service[strings.LastIndexByte(service, '.')+1:]
	if genericWord.MatchString(name) {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// standardNetworkClients gives the protocol of each function of the standard library that uses the network
// and that no rule judges, by types.Func.FullName.
var standardNetworkClients = func() map[string]string {
	protocols := map[string]string{}
	for protocol, names := range map[string]string{
		RawConnection: `net.Dial net.DialTimeout net.DialTCP net.DialUDP net.DialIP (*net.Dialer).Dial (*net.Dialer).DialContext
			(*net.Dialer).DialTCP (*net.Dialer).DialUDP (*net.Dialer).DialIP
			crypto/tls.Dial crypto/tls.DialWithDialer (*crypto/tls.Dialer).Dial (*crypto/tls.Dialer).DialContext net/textproto.Dial`,
		"smtp":          `net/smtp.SendMail net/smtp.Dial net/smtp.NewClient`,
		"net/rpc":       `(*net/rpc.Client).Call (*net/rpc.Client).Go`,
		"reverse proxy": `(*net/http/httputil.ReverseProxy).ServeHTTP`,
	} {
		for name := range strings.FieldsSeq(names) {
			protocols[name] = protocol
		}
	}
	return protocols
}()

// RawConnection is the protocol of a connection that the program dials itself.
const RawConnection = "raw connection"

// kafkaOperation matches the network operations of Confluent's client, which sends from C, where inference cannot follow.
var kafkaOperation = regexp.MustCompile(`^\(\*github\.com/confluentinc/confluent-kafka-go(/v\d+)?/kafka\.(Producer|Consumer)\)\.` +
	`(Produce|Flush|Poll|ReadMessage|Commit\w*|Subscribe\w*|GetMetadata)$`)

// LookupUncheckedProtocol returns the protocol of the function fullName if it is a network client that no rule
// judges and that inference does not find, or else "".
func LookupUncheckedProtocol(fullName string) string {
	if kafkaOperation.MatchString(fullName) {
		return "kafka"
	}
	return standardNetworkClients[fullName]
}
