// Package reports checks reslint's reports against their consumers: SARIF against its schema,
// and the map's page in a browser. It is a module of its own to keep their libraries from reslint's users.
package reports
