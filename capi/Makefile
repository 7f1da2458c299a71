# make install PREFIX=dir       the libraries, headers, and files for pkg-config and CMake; DESTDIR stages them for a package
# make install-gl PREFIX=dir    only OpenGL, GLU and GLUT, with GLM drawing through them
# make install-glm PREFIX=dir   only GLM, for the system's OpenGL
# make uninstall PREFIX=dir
# make bench MODEL=file.obj     times glmDraw and glmWeld; needs a display
# make bench-gl                 times one program on our OpenGL and on the system's; needs a display
#
# Relative paths start from this folder. It is for Linux; CMakeLists.txt serves every system.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# Lets programs find wavelist-glm in any prefix. Make it empty for one that the dynamic loader already searches.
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
# The names under which compiled programs ask for the system's libraries.
# PyOpenGL and other loaders try the names without a version first, and ask `libGLX.so` for extensions.
stand_ins := libGL.so.1 libOpenGL.so.0 libGLU.so.1 libglut.so.3.12 libglut.so.3 \
    libGL.so libOpenGL.so libGLX.so libGLU.so libglut.so
built := $(CARGO_TARGET_DIR)/$(patsubst dev,debug,$(PROFILE))
sources := $(shell find . ../src ../shaders \( -path ./tests -o -path ./examples \) -prune \
    -o \( -name '*.rs' -o -name Cargo.toml -o -path '../shaders/*' \) -type f -print) ../Cargo.toml ../Cargo.lock
glm_headers := $(wildcard include/wavelist/*)
gl_headers := $(patsubst include/%,%,$(wildcard include/wavelist-gl/*/*))
root := $(DESTDIR)$(abspath $(PREFIX))
lib := $(DESTDIR)$(abspath $(LIBDIR))
fill = sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@INCLUDEDIR@|$(abspath $(PREFIX))/include|' \
    -e 's|@VERSION@|$(version)|' -e 's|@RPATH@|$(RPATH)|'

# Installs the files by which pkg-config and CMake find a package.
define describe
install -d '$(lib)/pkgconfig' '$(lib)/cmake/$(1)'
$(fill) -e 's|@LIBDIR@|$(patsubst $(abspath $(PREFIX))/%,$${prefix}/%,$(abspath $(LIBDIR)))|' \
    $(1).pc.in > '$(lib)/pkgconfig/$(1).pc'
$(fill) -e 's|@LIBDIR@|$(abspath $(LIBDIR))|' cmake/$(1)-config.cmake.in > '$(lib)/cmake/$(1)/$(1)-config.cmake'
$(fill) cmake/config-version.cmake.in > '$(lib)/cmake/$(1)/$(1)-config-version.cmake'
chmod 644 '$(lib)/pkgconfig/$(1).pc' '$(lib)/cmake/$(1)/'*
endef

.PHONY: all gl glm install install-gl install-glm install-glm-headers uninstall bench bench-gl

all: gl glm
gl: $(built)/libwavelist_gl.so
glm: $(built)/libwavelist_glm.so

# The static library comes with it. Naming the sources lets `sudo make install` follow `make` without running cargo.
# Each package is built alone, since together they would share their features, and GLM would get the windowing code.
$(built)/libwavelist_%.so: $(sources)
	$(CARGO) build --locked --package wavelist-$* --profile $(PROFILE) --target-dir '$(CARGO_TARGET_DIR)'
	touch -c '$@'

install: install-gl install-glm

install-glm-headers:
	install -D -m 644 -t '$(root)/include/wavelist' $(glm_headers)

# The shared library and the headers have folders of their own, so that no program gets them unasked.
install-gl: gl install-glm-headers
	for file in $(gl_headers); do install -D -m 644 include/$$file '$(root)/include/'$$file || exit; done
	install -D -m 644 -t '$(lib)' '$(built)/libwavelist_gl.a'
	install -D -m 755 -t '$(lib)/wavelist' '$(built)/libwavelist_gl.so'
	for name in $(stand_ins); do ln -sf libwavelist_gl.so '$(lib)/wavelist/'$$name || exit; done
	$(call describe,wavelist-gl)
	install -D -m 644 -t '$(root)/share/wavelist' compare/freeze.c
	install -d '$(root)/bin'
	sed 's|^libraries=.*|libraries=$(abspath $(LIBDIR))/wavelist|' compare/wavelist-compare > '$(root)/bin/wavelist-compare'
	chmod 755 '$(root)/bin/wavelist-compare'

install-glm: glm install-glm-headers
	install -D -m 644 -t '$(lib)' '$(built)/libwavelist_glm.a'
	install -m 755 '$(built)/libwavelist_glm.so' '$(lib)/$(soname)'
	ln -sf $(soname) '$(lib)/libwavelist_glm.so'
	$(call describe,wavelist-glm)

uninstall:
	rm -f '$(root)/bin/wavelist-compare' '$(root)/share/wavelist/freeze.c'
	rm -f $(foreach file,$(glm_headers) $(addprefix include/,$(gl_headers)),'$(root)/$(file)')
	rm -f $(foreach file,libwavelist_gl.so $(stand_ins),'$(lib)/wavelist/$(file)')
	rm -f $(foreach file,libwavelist_gl.a libwavelist_glm.a libwavelist_glm.so $(soname),'$(lib)/$(file)')
	rm -f $(foreach name,wavelist-gl wavelist-glm,'$(lib)/pkgconfig/$(name).pc' '$(lib)/cmake/$(name)/$(name)-config'*.cmake)

$(built)/glm-bench: benches/draw.c $(glm_headers) $(built)/libwavelist_glm.so
	$(CC) -O2 -Wall -Wextra $(CFLAGS) -Iinclude $< '$(built)/libwavelist_glm.a' -o '$@' \
	    -lglut -lGLU -lGL -lm $(shell sed -n 's/^Libs.private://p' wavelist-glm.pc.in)

bench: $(built)/glm-bench
	'$<' '$(MODEL)'

# It is built for the system's libraries, and finds ours as any program does.
$(built)/gl-bench: benches/gl.c $(built)/libwavelist_gl.so
	$(CC) -O2 -Wall -Wextra $(CFLAGS) $< -o '$@' -lglut -lGLU -lGL -lm

bench-gl: $(built)/gl-bench
	mkdir -p '$(built)/stand-ins'
	for name in $(stand_ins); do ln -sf ../libwavelist_gl.so '$(built)/stand-ins/'$$name || exit; done
	'$<' '$(built)/stand-ins'
