package catalog

// Naming conventions for permits, used where no code shows what a channel or a method is for.
var (
	// PermitChannel matches the name of a channel that limits concurrency.
	PermitChannel = compileWords(`sems?|sema|semaphores?|permits?|slots?|limit(er)?|in flight|concurrency`)
	// ReleaseMethod matches the name of a function that may release a permit.
	ReleaseMethod = compileWords(`release|leave|finish|free|put|done|give back|unlock`)
)
