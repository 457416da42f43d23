/* The kernel's side of a Raspberry Pi, for LD_PRELOAD: GPIO v2, i2c-dev and spidev.
 *
 * $STANDIN_PI names a folder laid out by pi.py. Device paths are moved into it, line
 * events come from its FIFOs, and every transfer is appended to its "wire" file once the
 * real bus would have finished sending it.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <linux/spi/spidev.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
enum { LINES = 64, FDS = 1024, OLED_ADDRESS = 0x3c, I2C_HZ = 400000, SPI_BUFFER = 4096 };
enum kind { PLAIN, CHIP, HEADER_LINES, OTHER_LINES, I2C, SPI };

/* Shared with pi.py (class Board). */
static struct {
    uint64_t flags[LINES];
    uint8_t level[LINES], fifo[LINES];
    uint32_t oled_unplugged, sync_ms;
    int64_t wall_shift;
    uint64_t taken; /* one bit for each line that a kernel driver holds */
    char consumer[LINES][GPIO_MAX_NAME_SIZE];
} *board;
static struct { enum kind kind; uint32_t setting, count, mode; uint8_t line[LINES]; } fds[FDS];
static const char *root;
static int wire;

static int fail(int code) { errno = code; return -1; }
static enum kind kind_of(int fd) { return fd >= 0 && fd < FDS ? fds[fd].kind : PLAIN; }
static int starts(const char *text, const char *prefix) { return !strncmp(text, prefix, strlen(prefix)); }

static int open_in_root(const char *name, int flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    return REAL(open)(path, flags | O_CLOEXEC);
}

__attribute__((constructor)) static void attach(void) {
    if (!(root = getenv("STANDIN_PI"))) return;
    root = strdup(root);
    int fd = open_in_root("board", O_RDWR);
    board = mmap(0, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    wire = open_in_root("wire", O_WRONLY | O_APPEND);
}

static void wait_ns(uint64_t ns) {
    struct timespec left = {ns / 1000000000, ns % 1000000000};
    while (ns && nanosleep(&left, &left)) {}
}

static void record(uint32_t tag, uint32_t detail, const void *bytes, uint64_t size) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    struct { uint32_t tag, detail; uint64_t size, ns; } head = {
        tag, detail, size, now.tv_sec * 1000000000ull + now.tv_nsec};
    writev(wire, (struct iovec[]){{&head, sizeof head}, {(void *)bytes, size}}, 2);
}

/* Paths */

static const char *moved(const char *path, char *buffer) {
    static const char *prefixes[] = {"/dev/gpiochip", "/dev/i2c-", "/dev/spidev", "/boot/",
                                     "/proc/device-tree", "/sys/firmware/devicetree", "/sys/class/pwm",
                                     "/proc/sys/kernel/osrelease"};
    for (size_t i = 0; root && path && i < sizeof prefixes / sizeof *prefixes; i++)
        if (starts(path, prefixes[i])) return snprintf(buffer, PATH_MAX, "%s%s", root, path), buffer;
    return path;
}

static int opened(int fd, const char *path) {
    if (!root || fd < 0 || fd >= FDS) return fd;
    fds[fd].kind = starts(path, "/dev/gpiochip") ? CHIP : starts(path, "/dev/i2c-") ? I2C
                   : starts(path, "/dev/spidev") ? SPI : PLAIN;
    fds[fd].setting = fds[fd].kind == SPI ? 125000000 : 0; /* the Pi's default SPI speed */
    fds[fd].mode = 0;
    return fd;
}

#define MODE() va_list more; va_start(more, flags); int mode = va_arg(more, int); va_end(more)
#define OPEN(name) int name(const char *path, int flags, ...) { \
    char b[PATH_MAX]; MODE(); return opened(REAL(name)(moved(path, b), flags, mode), path); }
#define OPENAT(name) int name(int at, const char *path, int flags, ...) { \
    char b[PATH_MAX]; MODE(); return opened(REAL(name)(at, moved(path, b), flags, mode), path); }
#define BY_PATH(result, name, second) result name(const char *path, second arg) { \
    char b[PATH_MAX]; return REAL(name)(moved(path, b), arg); }
OPEN(open) OPEN(open64) OPENAT(openat) OPENAT(openat64)
ssize_t readlink(const char *path, char *target, size_t size) {
    char b[PATH_MAX];
    return REAL(readlink)(moved(path, b), target, size);
}
BY_PATH(FILE *, fopen, const char *) BY_PATH(FILE *, fopen64, const char *) BY_PATH(int, access, int)
#define STAT(name, type) int name(const char *path, struct type *info) { \
    char b[PATH_MAX]; const char *to = moved(path, b); int result = REAL(name)(to, info); \
    if (!result && to == b && starts(path, "/dev/")) info->st_mode = info->st_mode & ~S_IFMT | S_IFCHR; \
    return result; }
STAT(stat, stat) STAT(stat64, stat64) STAT(lstat, stat) STAT(lstat64, stat64)

/* The gpiod wheel's way to check a chip: glibc's older stat calls, then the device's subsystem. */
#define OLD_STAT(name, by) int name(int version, const char *path, struct stat *info) { return by(path, info); }
OLD_STAT(__xstat, stat) OLD_STAT(__lxstat, lstat)

char *realpath(const char *path, char *resolved) {
    if (!root || strcmp(path, "/sys/dev/char/0:0/subsystem")) return REAL(realpath)(path, resolved);
    return resolved ? strcpy(resolved, "/sys/bus/gpio") : strdup("/sys/bus/gpio");
}

int faccessat(int at, const char *path, int mode, int flags) {
    char b[PATH_MAX];
    return REAL(faccessat)(at, moved(path, b), mode, flags);
}

DIR *opendir(const char *path) {
    char b[PATH_MAX];
    if (root && (!strcmp(path, "/dev") || !strcmp(path, "/dev/")))
        return snprintf(b, sizeof b, "%s/dev", root), REAL(opendir)(b);
    return REAL(opendir)(moved(path, b));
}

int close(int fd) {
    if (kind_of(fd) == HEADER_LINES)
        for (uint32_t i = 0; i < fds[fd].count; i++) board->flags[fds[fd].line[i]] = 0;
    if (kind_of(fd) != PLAIN) fds[fd].kind = PLAIN;
    return REAL(close)(fd);
}

/* A wall clock that is set while the program runs */

int clock_gettime(clockid_t clock, struct timespec *now) {
    static __typeof__(&clock_gettime) real;
    if (!real) real = REAL(clock_gettime);
    int result = real(clock, now);
    if (board && clock == CLOCK_REALTIME) now->tv_sec += board->wall_shift;
    return result;
}

/* An SD card's slow flush */

int fsync(int fd) { wait_ns(root ? board->sync_ms * 1000000ull : 0); return REAL(fsync)(fd); }
int fdatasync(int fd) { wait_ns(root ? board->sync_ms * 1000000ull : 0); return REAL(fdatasync)(fd); }

/* GPIO */

static int inverted(int line) { return !!(board->flags[line] & GPIO_V2_LINE_FLAG_ACTIVE_LOW); }

static void drive(int fd, uint64_t mask, uint64_t bits) {
    for (uint32_t i = 0; i < fds[fd].count; i++) {
        int line = fds[fd].line[i];
        if (!(mask >> i & 1)) continue;
        board->level[line] = (bits >> i & 1) ^ inverted(line);
        record('G', line, &board->level[line], 1);
    }
}

static void configure(int fd, const struct gpio_v2_line_config *config) {
    uint64_t outputs = 0, values = 0;
    for (uint32_t i = 0; i < fds[fd].count; i++) {
        uint64_t flags = config->flags;
        for (uint32_t a = 0; a < config->num_attrs; a++) {
            const struct gpio_v2_line_attribute *attr = &config->attrs[a].attr;
            if (!(config->attrs[a].mask >> i & 1)) continue;
            if (attr->id == GPIO_V2_LINE_ATTR_ID_FLAGS) flags = attr->flags;
            if (attr->id == GPIO_V2_LINE_ATTR_ID_OUTPUT_VALUES) values |= attr->values & 1ull << i;
        }
        board->flags[fds[fd].line[i]] = flags | GPIO_V2_LINE_FLAG_USED;
        if (flags & GPIO_V2_LINE_FLAG_OUTPUT) outputs |= 1ull << i;
    }
    drive(fd, outputs, values);
}

static int request_lines(int on_header, struct gpio_v2_line_request *request) {
    char name[32], stale[4096];
    for (uint32_t i = 0; i < request->num_lines; i++) {
        uint32_t line = request->offsets[i];
        if (line >= 54) return fail(EINVAL);
        if (on_header && board->taken >> line & 1) return fail(EBUSY);
    }
    snprintf(name, sizeof name, "line/%u", on_header ? request->offsets[0] : LINES - 1);
    int fd = request->fd = open_in_root(name, O_RDWR | O_NONBLOCK);
    while (read(fd, stale, sizeof stale) > 0) {}
    fcntl(fd, F_SETFL, 0);
    fds[fd].kind = on_header ? HEADER_LINES : OTHER_LINES;
    fds[fd].count = on_header ? request->num_lines : 0;
    for (uint32_t i = 0; i < fds[fd].count; i++) {
        board->fifo[fds[fd].line[i] = request->offsets[i]] = request->offsets[0];
        memcpy(board->consumer[request->offsets[i]], request->consumer, GPIO_MAX_NAME_SIZE);
    }
    configure(fd, &request->config);
    return 0;
}

static int chip_call(int fd, unsigned request, void *arg) {
    char label[GPIO_MAX_NAME_SIZE] = "";
    pread(fd, label, sizeof label - 1, 0);
    int on_header = starts(label, "pinctrl-");
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *info = arg;
        strcpy(info->name, "gpiochip"), strcpy(info->label, label), info->lines = 54;
        return 0;
    }
    if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = arg;
        info->flags = on_header ? board->flags[info->offset % LINES] : 0;
        if (info->flags) memcpy(info->consumer, board->consumer[info->offset % LINES], GPIO_MAX_NAME_SIZE);
        if (on_header && board->taken >> info->offset % LINES & 1)
            info->flags |= GPIO_V2_LINE_FLAG_USED, strcpy(info->consumer, "kernel driver");
        return 0;
    }
    return request == GPIO_V2_GET_LINE_IOCTL ? request_lines(on_header, arg) : fail(ENOTTY);
}

static int line_call(int fd, unsigned request, void *arg) {
    struct gpio_v2_line_values *values = arg;
    if (request == GPIO_V2_LINE_SET_CONFIG_IOCTL) return configure(fd, arg), 0;
    if (request == GPIO_V2_LINE_SET_VALUES_IOCTL) return drive(fd, values->mask, values->bits), 0;
    if (request != GPIO_V2_LINE_GET_VALUES_IOCTL) return fail(ENOTTY);
    values->bits = fds[fd].count ? 0 : values->mask;
    for (uint32_t i = 0; i < fds[fd].count; i++)
        values->bits |= (uint64_t)(board->level[fds[fd].line[i]] ^ inverted(fds[fd].line[i])) << i;
    return 0;
}

/* I2C: one display answers, at OLED_ADDRESS */

static int i2c_send(uint32_t address, const void *bytes, size_t size) {
    if (address != OLED_ADDRESS || board->oled_unplugged) return fail(EREMOTEIO);
    wait_ns(((size + 1) * 9 + 2) * 1000000000ull / I2C_HZ);
    record('I', address, bytes, size);
    return size;
}

static int smbus_call(int fd, struct i2c_smbus_ioctl_data *call) {
    uint8_t bytes[I2C_SMBUS_BLOCK_MAX + 2] = {call->command};
    size_t size = call->read_write == I2C_SMBUS_WRITE && call->size != I2C_SMBUS_QUICK;
    if (size && call->size == I2C_SMBUS_BYTE_DATA) bytes[size++] = call->data->byte;
    if (size && (call->size == I2C_SMBUS_I2C_BLOCK_DATA || call->size == I2C_SMBUS_I2C_BLOCK_BROKEN))
        memcpy(bytes + 1, call->data->block + 1, call->data->block[0]), size += call->data->block[0];
    return i2c_send(fds[fd].setting, bytes, size) < 0 ? -1 : 0;
}

static int i2c_call(int fd, unsigned request, void *arg) {
    struct i2c_rdwr_ioctl_data *batch = arg;
    if (request == I2C_SLAVE || request == I2C_SLAVE_FORCE) return fds[fd].setting = (uintptr_t)arg, 0;
    if (request == I2C_FUNCS) return *(unsigned long *)arg = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL, 0;
    if (request == I2C_SMBUS) return smbus_call(fd, arg);
    if (request != I2C_RDWR) return fail(ENOTTY);
    for (struct i2c_msg *m = batch->msgs; m < batch->msgs + batch->nmsgs; m++)
        if (i2c_send(m->addr, m->buf, m->flags & I2C_M_RD ? 0 : m->len) < 0) return -1;
    return batch->nmsgs;
}

/* SPI */

static int spi_send(uint32_t hz, const void *bytes, size_t size) {
    if (size > SPI_BUFFER) return fail(EMSGSIZE);
    wait_ns(size * 8 * 1000000000ull / hz);
    record('S', hz, bytes, size);
    return size;
}

static int spi_call(int fd, unsigned request, void *arg) {
    struct spi_ioc_transfer *t = arg;
    if (_IOC_TYPE(request) != SPI_IOC_MAGIC) return fail(ENOTTY);
    if (request == SPI_IOC_MESSAGE(1))
        return spi_send(t->speed_hz ? t->speed_hz : fds[fd].setting, (void *)(uintptr_t)t->tx_buf, t->len);
    if (request == SPI_IOC_WR_MAX_SPEED_HZ) fds[fd].setting = *(uint32_t *)arg;
    else if (request == SPI_IOC_RD_MAX_SPEED_HZ) *(uint32_t *)arg = fds[fd].setting;
    else if (request == SPI_IOC_WR_MODE) fds[fd].mode = *(uint8_t *)arg;
    else if (request == SPI_IOC_RD_MODE) *(uint8_t *)arg = fds[fd].mode;
    else if (request == SPI_IOC_RD_BITS_PER_WORD) *(uint8_t *)arg = 8;
    else if (_IOC_DIR(request) == _IOC_READ) memset(arg, 0, _IOC_SIZE(request));
    return 0;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *arg = va_arg(more, void *);
    va_end(more);
    switch (kind_of(fd)) {
    case CHIP: return chip_call(fd, request, arg);
    case HEADER_LINES: case OTHER_LINES: return line_call(fd, request, arg);
    case I2C: return i2c_call(fd, request, arg);
    case SPI: return spi_call(fd, request, arg);
    default: return REAL(ioctl)(fd, request, arg);
    }
}

ssize_t write(int fd, const void *bytes, size_t size) {
    if (kind_of(fd) == SPI) return spi_send(fds[fd].setting, bytes, size);
    if (kind_of(fd) == I2C) return i2c_send(fds[fd].setting, bytes, size);
    return REAL(write)(fd, bytes, size);
}
