"""The cheapest cameras that meet a shop's needs, with a report for the client."""

from pathlib import Path

from gridcover import cameras

HERE = Path(__file__).parent

quote = cameras.place(
    HERE / "shop.svg",
    paper_scale="1:100",
    models=HERE / "models.csv",
    zones=HERE / "shop.csv",
    density="observe",
    mount_height="2.8m",
)
for camera in quote.cameras:
    print(f"{camera.name}: {camera.model} at ({camera.x:.1f} m, {camera.y:.1f} m), facing {camera.heading} degrees")
print(f"The price is {quote.price:.2f}, and no answer costs less than {quote.bound:.2f}.")
quote.save("quote.html")
