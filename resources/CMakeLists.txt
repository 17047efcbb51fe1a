add_subdirectory(example)
add_subdirectory(package)

# As for the runtime, this target only tells clang-tidy how to read the firmware.
add_library(firmware OBJECT EXCLUDE_FROM_ALL firmware/board.c firmware/control.cpp firmware/drivers.c firmware/main.c)
target_include_directories(firmware PRIVATE ${PROJECT_SOURCE_DIR}/runtime/nios2)
target_compile_options(firmware PRIVATE --target=arm-none-eabi -ffreestanding -Wall -Wextra)
