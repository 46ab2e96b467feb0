package callpath

import "cmp"

// updateSystemName names the system of c after what path calls, before path is added. A declared name wins.
// A call whose paths go to different systems, or to an unknown one, has the name of its package.
func (c *Call) updateSystemName(path *Path) {
	if c.System.IsDeclared {
		return
	}
	c.PackageSystemName = cmp.Or(c.PackageSystemName, c.System.Name)
	switch {
	case len(c.Paths) == 0:
		c.System.Name = cmp.Or(path.SystemName, c.PackageSystemName)
	case path.SystemName != c.System.Name:
		c.System.Name = c.PackageSystemName
	}
}
