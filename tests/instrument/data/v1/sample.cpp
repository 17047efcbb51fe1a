// arcscope-c++ --arcscope-edges --arcscope-trace=total --arcscope-trace-at=exits

struct Shape {
    virtual int area() const = 0;
};

struct Square : Shape {
    int area() const override { return 4; }
};

struct Circle : Shape {
    int area() const override { return 3; }
};

int total(const Shape& shape, int count)
{
    int sum = 0;
    for (int i = 0; i < count; ++i)
        sum += shape.area();
    return sum;
}

int main()
{
    const Circle unused;
    return total(Square(), 3) - 12;
}
