// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A Pi's header for a virtual machine: a GPIO chip and, where the parameters i2c, spi and pwm
 * say so, I2C bus 1, spidev0.0 and a Pi 4's PWM chip. gpiolib, i2c-dev, spidev and the PWM's
 * files above them are the kernel's own. In /sys/kernel/debug/fakepi:
 *   contacts  write "WAIT_US PIN CLOSED ..." to close or open switches to ground
 *   outputs   bit n is the level that BCM n drives
 *   i2c       reading drains the messages, each a length (u16) and its bytes
 *   spi       the last transfer; spi_hertz its speed
 *   tones     reading drains what PWM channel 0 was set to, each a period and a duty in ns (u32)
 */
#include <linux/debugfs.h>
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/irq.h>
#include <linux/kfifo.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pwm.h>
#include <linux/spi/spi.h>
#include <linux/version.h>

#define LINES 58
#define OLED 0x3c

static bool i2c, spi, pwm;
module_param(i2c, bool, 0);
module_param(spi, bool, 0);
module_param(pwm, bool, 0);

static unsigned long closed, pulled_up, is_output, driven, unmasked, rising, falling;
static u8 frame[4096];
static u32 spi_hertz;
static struct debugfs_blob_wrapper last_frame = { .data = frame };
static DEFINE_KFIFO(heard, u8, 0x100000);
static DEFINE_KFIFO(sounded, u32, 0x4000);

static int get(struct gpio_chip *c, unsigned int n)
{
	if (test_bit(n, &is_output))
		return test_bit(n, &driven);
	return !test_bit(n, &closed) && test_bit(n, &pulled_up); /* no pull-up reads as pressed */
}
static void set(struct gpio_chip *c, unsigned int n, int v) { assign_bit(n, &driven, v); }
static int input(struct gpio_chip *c, unsigned int n) { clear_bit(n, &is_output); return 0; }
static int output(struct gpio_chip *c, unsigned int n, int v)
{
	set(c, n, v);
	set_bit(n, &is_output);
	return 0;
}
static int direction(struct gpio_chip *c, unsigned int n) { return !test_bit(n, &is_output); }
static int configure(struct gpio_chip *c, unsigned int n, unsigned long config)
{
	enum pin_config_param p = pinconf_to_config_param(config);

	if (p != PIN_CONFIG_BIAS_PULL_UP && p != PIN_CONFIG_BIAS_PULL_DOWN &&
	    p != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	assign_bit(n, &pulled_up, p == PIN_CONFIG_BIAS_PULL_UP);
	return 0;
}
static struct gpio_chip chip = {
	.label = "pinctrl-bcm2711", .owner = THIS_MODULE, .base = -1, .ngpio = LINES,
	.get = get, .set = set, .direction_input = input, .direction_output = output,
	.get_direction = direction, .set_config = configure,
};

static void mask(struct irq_data *d) { clear_bit(d->hwirq, &unmasked); }
static void unmask(struct irq_data *d) { set_bit(d->hwirq, &unmasked); }
static int set_type(struct irq_data *d, unsigned int type)
{
	assign_bit(d->hwirq, &rising, type & IRQ_TYPE_EDGE_RISING);
	assign_bit(d->hwirq, &falling, type & IRQ_TYPE_EDGE_FALLING);
	return 0;
}
static void ack(struct irq_data *d) {}
static const struct irq_chip irqs = {
	.name = "fakepi", .irq_enable = unmask, .irq_disable = mask, .irq_set_type = set_type,
	.irq_ack = ack, .irq_mask = ack, .irq_unmask = ack, /* as pinctrl-bcm2835 has them */
	.flags = IRQCHIP_IMMUTABLE, GPIOCHIP_IRQ_RESOURCE_HELPERS,
};

static ssize_t contacts(struct file *f, const char __user *from, size_t size, loff_t *at)
{
	char *text = memdup_user_nul(from, size), *p = text;
	unsigned int wait, n, now;
	int used, was;

	if (IS_ERR(text))
		return PTR_ERR(text);
	for (; sscanf(p, "%u %u %u%n", &wait, &n, &now, &used) == 3 && n < LINES; p += used) {
		if (wait)
			usleep_range(wait, wait);
		was = get(&chip, n);
		assign_bit(n, &closed, now);
		if (get(&chip, n) != was && test_bit(n, &unmasked) &&
		    test_bit(n, was ? &falling : &rising))
			generic_handle_domain_irq_safe(chip.irq.domain, n);
	}
	kfree(text);
	return size;
}
static const struct file_operations contacts_fops = { .write = contacts };

static int i2c_xfer(struct i2c_adapter *a, struct i2c_msg *m, int count)
{
	int i;

	for (i = 0; i < count; i++) {
		if (m[i].addr != OLED)
			return -EREMOTEIO; /* as i2c-bcm2835 answers a NAK */
		if (!(m[i].flags & I2C_M_RD) && kfifo_avail(&heard) >= m[i].len + 2) {
			kfifo_in(&heard, (u8 *)&m[i].len, 2);
			kfifo_in(&heard, m[i].buf, m[i].len);
		}
		fsleep((m[i].len + 1) * 45 / 2); /* 400 kHz */
	}
	return count;
}
static u32 i2c_can(struct i2c_adapter *a) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }
static const struct i2c_algorithm algorithm = { .master_xfer = i2c_xfer, .functionality = i2c_can };
static struct i2c_adapter adapter = {
	.owner = THIS_MODULE, .name = "fakepi", .nr = 1, .algo = &algorithm,
};
static ssize_t drain(struct file *f, char __user *to, size_t size, loff_t *at)
{
	unsigned int copied;
	int error;

	i2c_lock_bus(&adapter, I2C_LOCK_ROOT_ADAPTER);
	error = kfifo_to_user(&heard, to, size, &copied);
	i2c_unlock_bus(&adapter, I2C_LOCK_ROOT_ADAPTER);
	return error ?: copied;
}
static const struct file_operations i2c_fops = { .read = drain };

static int spi_xfer(struct spi_controller *c, struct spi_device *d, struct spi_transfer *t)
{
	if (t->tx_buf) {
		last_frame.size = min_t(size_t, t->len, sizeof(frame));
		memcpy(frame, t->tx_buf, last_frame.size);
	}
	spi_hertz = t->speed_hz;
	return 0;
}

static int add_spi(struct device *board)
{
	struct spi_board_info ring = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct spi_controller *bus = __spi_alloc_controller(board, 0, false);

	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->transfer_one = spi_xfer;
	return spi_register_controller(bus) ?: spi_new_device(bus, &ring) ? 0 : -ENODEV;
}

static int pwm_set(struct pwm_chip *c, struct pwm_device *channel, const struct pwm_state *state)
{
	u32 tone[] = { state->period, state->enabled ? state->duty_cycle : 0 };

	if (channel->hwpwm == 0 && kfifo_avail(&sounded) >= 2)
		kfifo_in(&sounded, tone, 2);
	return 0;
}
static const struct pwm_ops pwm_operations = { .apply = pwm_set };
static ssize_t tones(struct file *f, char __user *to, size_t size, loff_t *at)
{
	unsigned int copied;

	return kfifo_to_user(&sounded, to, size, &copied) ?: copied;
}
static const struct file_operations tones_fops = { .read = tones };

/* At a Pi 4's own path in /sys/devices, which the unit's sandbox names. */
static int add_pwm(struct device *board)
{
	struct platform_device *device =
		platform_device_register_data(board, "fe20c000.pwm", -1, NULL, 0);
	struct pwm_chip *timer;

	if (IS_ERR(device))
		return PTR_ERR(device);
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 9, 0)
	timer = kzalloc(sizeof(*timer), GFP_KERNEL);
	if (!timer)
		return -ENOMEM;
	timer->dev = &device->dev;
	timer->npwm = 2;
#else
	timer = pwmchip_alloc(&device->dev, 2, 0);
	if (IS_ERR(timer))
		return PTR_ERR(timer);
#endif
	timer->ops = &pwm_operations;
	return pwmchip_add(timer);
}

static int __init start(void)
{
	struct platform_device *board = platform_device_register_simple("soc", -1, NULL, 0);
	struct dentry *folder = debugfs_create_dir("fakepi", NULL);
	int error;

	if (IS_ERR(board))
		return PTR_ERR(board);
	chip.parent = adapter.dev.parent = &board->dev;
	gpio_irq_chip_set_chip(&chip.irq, &irqs);
	chip.irq.handler = handle_simple_irq;
	error = gpiochip_add_data(&chip, NULL);
	if (i2c && !error)
		error = i2c_add_numbered_adapter(&adapter);
	if (spi && !error)
		error = add_spi(&board->dev);
	if (pwm && !error)
		error = add_pwm(&board->dev);
	if (error)
		panic("fakepi: %d", error); /* a half-made board is of no use to a test */
	debugfs_create_file("contacts", 0200, folder, NULL, &contacts_fops);
	debugfs_create_ulong("outputs", 0400, folder, &driven);
	if (i2c)
		debugfs_create_file("i2c", 0400, folder, NULL, &i2c_fops);
	debugfs_create_blob("spi", 0400, folder, &last_frame);
	debugfs_create_u32("spi_hertz", 0400, folder, &spi_hertz);
	debugfs_create_file("tones", 0400, folder, NULL, &tones_fops);
	return 0;
}
module_init(start);
MODULE_DESCRIPTION("A Raspberry Pi's header, for tests");
MODULE_LICENSE("Dual MIT/GPL");
