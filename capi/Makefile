# make install PREFIX=dir     the libraries, headers, and files for pkg-config and CMake; DESTDIR stages them for a package
# make uninstall PREFIX=dir
# make bench MODEL=file.obj   times glmDraw and glmWeld; needs a display
#
# Relative paths start from this folder. It is for Linux; CMakeLists.txt serves every system.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# Lets programs find the library in any prefix. Make it empty for one that the dynamic loader already searches.
RPATH ?= -Wl,-rpath,$${libdir}
PROFILE ?= release
CARGO ?= cargo
CARGO_TARGET_DIR ?= ../target
MODEL ?= ../media/dragon.obj

ifneq ($(words $(PREFIX) $(LIBDIR)),2)
$(error PREFIX and LIBDIR must be paths without blanks, which a shell would split in pkg-config's output)
endif

version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
soname := libwavelist_glm.so.$(firstword $(subst ., ,$(version)))
built := $(CARGO_TARGET_DIR)/$(patsubst dev,debug,$(PROFILE))
sources := $(shell find src glm ../src -name '*.rs') glm/Cargo.toml ../Cargo.toml ../Cargo.lock
headers := $(wildcard include/wavelist/*)
lib := $(DESTDIR)$(abspath $(LIBDIR))
include := $(DESTDIR)$(abspath $(PREFIX))/include/wavelist
cmake_files := $(basename $(notdir $(wildcard cmake/*.in)))
fill = sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@INCLUDEDIR@|$(abspath $(PREFIX))/include|' \
    -e 's|@VERSION@|$(version)|' -e 's|@RPATH@|$(RPATH)|'

.PHONY: all install uninstall bench

all: $(built)/libwavelist_glm.so

# The static library comes with it. Naming the sources lets `sudo make install` follow `make` without running cargo.
$(built)/libwavelist_glm.so: $(sources)
	$(CARGO) build --locked --package wavelist-glm --profile $(PROFILE) --target-dir '$(CARGO_TARGET_DIR)'
	touch -c '$@'

install: all
	install -d '$(lib)/pkgconfig' '$(lib)/cmake/wavelist-glm' '$(include)'
	install -m 644 $(headers) '$(include)'
	install -m 644 '$(built)/libwavelist_glm.a' '$(lib)'
	install -m 755 '$(built)/libwavelist_glm.so' '$(lib)/$(soname)'
	ln -sf $(soname) '$(lib)/libwavelist_glm.so'
	$(fill) -e 's|@LIBDIR@|$(patsubst $(abspath $(PREFIX))/%,$${prefix}/%,$(abspath $(LIBDIR)))|' \
	    wavelist-glm.pc.in > '$(lib)/pkgconfig/wavelist-glm.pc'
	for file in $(cmake_files); do \
	    $(fill) -e 's|@LIBDIR@|$(abspath $(LIBDIR))|' cmake/$$file.in > '$(lib)/cmake/wavelist-glm/'$$file || exit; \
	done
	chmod 644 '$(lib)/pkgconfig/wavelist-glm.pc' '$(lib)/cmake/wavelist-glm/'*

uninstall:
	rm -f $(foreach file,$(notdir $(headers)),'$(include)/$(file)')
	rm -f $(foreach file,libwavelist_glm.a libwavelist_glm.so $(soname) pkgconfig/wavelist-glm.pc,'$(lib)/$(file)')
	rm -f $(foreach file,$(cmake_files),'$(lib)/cmake/wavelist-glm/$(file)')

$(built)/glm-bench: benches/draw.c $(headers) $(built)/libwavelist_glm.so
	$(CC) -O2 -Wall -Wextra $(CFLAGS) -Iinclude $< '$(built)/libwavelist_glm.a' -o '$@' \
	    -lglut -lGLU -lGL -lm $(shell sed -n 's/^Libs.private://p' wavelist-glm.pc.in)

bench: $(built)/glm-bench
	'$<' '$(MODEL)'
