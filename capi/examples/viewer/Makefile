# One GLM viewer in three stages. It needs wavelist-gl to be installed; docs/porting-c.md walks through it.
#
# make            builds stage1, stage2 and stage3
# make compare    shows that they draw the same

MODEL ?= ../../../media/car.obj

all: stage1 stage2 stage3

stage1: c/main.c c/draw.c c/viewer.h
	$(CC) c/main.c c/draw.c -o $@ $$(pkg-config --cflags --libs wavelist-gl)

# The headers are the same, but our own static library takes the place of -lwavelist_gl.
stage2: c/main.c c/viewer.h mixed/src/lib.rs
	cargo build --manifest-path mixed/Cargo.toml --target-dir target
	$(CC) c/main.c -o $@ $$(pkg-config --cflags wavelist-gl) target/debug/libviewer_drawing.a -lm -lpthread -ldl

stage3: rust/src/main.rs
	cargo build --manifest-path rust/Cargo.toml --target-dir target
	cp target/debug/viewer $@

compare: all
	wavelist-compare ./stage1 $(MODEL) -- ./stage2 $(MODEL)
	wavelist-compare ./stage2 $(MODEL) -- ./stage3 $(MODEL)

.PHONY: all compare
