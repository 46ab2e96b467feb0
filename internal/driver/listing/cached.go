package listing

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/cache"
)

// cachedListing is a listing with the digest of its inputs.
type cachedListing struct {
	Packages []*Package
	Skipped  []Skipped
	Inputs   cache.Key
}

// Load lists the packages. It returns the listing in store if the go command's inputs are unchanged: its
// environment, the module files, directory and file names, and each file's header.
func (r *Request) Load(ctx context.Context, store *cache.Cache) (*Listing, error) {
	return r.loadFromSources(ctx, store, &Sources{overlay: r.Overlay})
}

func (r *Request) loadFromSources(ctx context.Context, store *cache.Cache, sources *Sources) (*Listing, error) {
	if r.err != nil {
		return nil, r.err
	}
	key := r.ComputeBuildKey().Derive("listing " + strings.Join(append([]string{r.Root}, r.Patterns...), "\x00"))
	if flags := r.Env["GOFLAGS"]; strings.Contains(flags, "-modfile") || strings.Contains(flags, "-overlay") {
		store = nil // these flags add inputs that collectInputs does not track
	}
	var cached cachedListing
	if store.Get(key, &cached) {
		listing := &Listing{cached.Packages, sources, cached.Skipped}
		if in, err := r.collectInputs(cached.Packages); err == nil && in.computeDigest(listing.Sources) == cached.Inputs {
			return listing, nil
		}
	}

	start := time.Now()
	list, err := r.listPackages(ctx)
	if err != nil {
		return nil, err
	}
	listing := &Listing{Packages: list, Sources: &Sources{overlay: r.Overlay}}
	listing.Skipped = r.findSkipped(listing)
	// An error can be transient, such as a failed download, so a listing with errors is not cached.
	if !slices.ContainsFunc(list, func(pkg *Package) bool { return len(pkg.Errors) > 0 }) {
		if in, err := r.collectInputs(list); err == nil {
			if sum := in.computeDigest(listing.Sources); !in.changedSince(start, listing.Sources) {
				store.Put(key, cachedListing{list, listing.Skipped, sum})
			}
		}
	}
	return listing, nil
}

// ComputeBuildKey hashes the executable, the build tags, and the toolchain's version and environment.
func (r *Request) ComputeBuildKey() cache.Key {
	executable, _ := cache.HashExecutable() // on an error, the command disables the cache
	digest := new(cache.Digest).AddKeys(executable).AddStrings(r.Tags)
	for _, name := range envNames {
		if name != "GOMOD" && name != "GOWORK" { // so that modules share their dependencies' entries
			digest.AddStrings(r.Env[name])
		}
	}
	return digest.Key()
}

// listingInputs are the paths that a listing depends on.
type listingInputs struct {
	files           []string // hashed by content
	directories     []string // hashed by listingKey
	existenceChecks []string // hashed by existence
	walked          []string // searched for subdirectories
}

func (r *Request) collectInputs(list []*Package) (*listingInputs, error) {
	files, err := r.Env.listModuleFiles()
	if err != nil {
		return nil, err
	}
	in := &listingInputs{files: files}
	directories, existenceChecks := map[string]bool{}, map[string]bool{}
	moduleRoots := map[string]string{} // by module path
	for _, file := range files {
		switch dir := filepath.Dir(file); filepath.Base(file) {
		case "modules.txt":
			existenceChecks[dir] = true // even an empty vendor directory enables -mod=vendor
		case "go.mod":
			moduleRoots[config.ReadModulePath(dir)] = dir
		}
	}
	for _, pkg := range list {
		// Go files at the same import path in another module would make the import ambiguous.
		for modulePath, root := range moduleRoots {
			if subpath, ok := strings.CutPrefix(pkg.Path+"/", modulePath+"/"); ok && modulePath != pkg.Module.Path {
				directories[filepath.Join(root, subpath)] = true
			}
		}
		if pkg.Immutable {
			existenceChecks[pkg.Module.Dir] = true // the module cache may have been cleaned
			continue
		}
		directories[pkg.Dir] = true
		// A new go.mod would take the package out of its module.
		for dir := pkg.Dir; pkg.Module.Dir != "" && dir != pkg.Module.Dir && isWithin(pkg.Module.Dir, dir); dir = filepath.Dir(dir) {
			existenceChecks[filepath.Join(dir, "go.mod")] = true
		}
	}
	for _, base := range r.findSearchRoots(files) {
		walkDirectories(base, func(dir string, entries []os.DirEntry, err error) bool {
			if dir != base && slices.ContainsFunc(entries, isGoMod) {
				return false
			}
			in.walked = append(in.walked, dir)
			if err != nil || slices.ContainsFunc(entries, isGoInput) {
				directories[dir] = true
			}
			return dir == base || filepath.Base(dir) != "vendor"
		})
	}
	in.directories, in.existenceChecks = slices.Sorted(maps.Keys(directories)), slices.Sorted(maps.Keys(existenceChecks))
	return in, nil
}

// findSearchRoots returns the directories below which a new package could match a pattern.
func (r *Request) findSearchRoots(moduleFiles []string) (bases []string) {
	for _, pattern := range r.Patterns {
		if isLocal(pattern) {
			if base, hasWildcard := splitPatternBase(resolvePath(r.Root, pattern)); hasWildcard {
				bases = append(bases, base)
			}
		} else if strings.Contains(pattern, "...") || pattern == "all" || pattern == "work" {
			for _, file := range moduleFiles {
				if filepath.Base(file) == "go.mod" {
					bases = append(bases, filepath.Dir(file))
				}
			}
		}
	}
	return bases
}

func (in *listingInputs) computeDigest(sources *Sources) cache.Key {
	var digest cache.Digest
	for _, path := range in.files {
		content, err := os.ReadFile(path)
		digest.AddStrings(path, strconv.FormatBool(err == nil)).AddKeys(cache.Sum(content))
	}
	for _, path := range in.existenceChecks {
		_, err := os.Stat(path)
		digest.AddStrings(path, strconv.FormatBool(err == nil))
	}
	sources.prefetchDirectories(in.directories)
	for _, dir := range in.directories {
		digest.AddStrings(dir).AddKeys(sources.GetDirectory(dir).listingKey)
	}
	return digest.Key()
}

// changedSince reports whether an input may have changed after start, in which case the digest may not match
// what the go command read.
func (in *listingInputs) changedSince(start time.Time, sources *Sources) bool {
	paths := slices.Concat(in.files, in.directories, in.walked)
	for _, dir := range in.directories {
		for _, name := range sources.GetDirectory(dir).inputNames {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		if err != nil {
			return false
		}
		modified := info.ModTime()
		timestampResolution := 10 * time.Millisecond // modification times lag the system clock
		if modified.Nanosecond() == 0 {
			timestampResolution = 2 * time.Second
		}
		return modified.After(start.Add(-timestampResolution)) && modified.Before(time.Now().Add(time.Minute))
	})
}
