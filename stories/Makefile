# Needs Debian's inform6-compiler and inform6-library. The source fixes its own release and serial
# numbers, so one compiler and library always give the same bytes.
INFORM ?= inform6
LIBRARY ?= /usr/share/inform6/library
OUTPUT ?= sunken-works.z5

# Always rebuilt: a fresh checkout gives the source and the story file arbitrary times.
.PHONY: story
story:
	$(INFORM) -v5 -~S +include_path=$(LIBRARY) sunken-works.inf $(OUTPUT)
