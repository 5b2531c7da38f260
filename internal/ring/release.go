package ring

// Release is set by the linker in release builds.
var Release = "dev"
