# A thermostat for QEMU's model of the MAX 10 reference design.
#
#   make -f path/to/Makefile && make -f path/to/Makefile run

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
RUNTIME = $(HERE)../../runtime/nios2
VPATH = $(HERE) $(RUNTIME)

CC = nios2-elf-gcc
CXX = nios2-elf-g++
OPTIONS = -O2
CPPFLAGS = -I$(RUNTIME) -DARCSCOPE_BINS=1024 -g -pg -Wall -Wextra -Werror -ffreestanding -fstack-usage $(OPTIONS)
CXXFLAGS = -fno-exceptions -fno-rtti

firmware.elf: start.o board.o control.o drivers.o main.o arcscope_mcount.o arcscope_table.o arcscope_write.o
	$(CC) -nostdlib -T$(HERE)board.ld $^ -lgcc -o $@

run: firmware.elf
	qemu-system-nios2 -M 10m50-ghrd -nographic -semihosting -kernel $<

.PHONY: run
