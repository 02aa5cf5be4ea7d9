import { selected } from "./store";

interface Props<Item> {
  label: string;
  items: Item[];
  detail: (item: Item, place: number) => string;
  empty: string;
}

/** The zones or the cameras, to select one from. */
export function ItemList<Item extends { name: string }>({ label, items, detail, empty }: Props<Item>) {
  if (items.length === 0) return <p>{empty}</p>;
  return (
    <ul class="items" aria-label={label}>
      {items.map((item, place) => (
        <li key={place}>
          <button
            aria-pressed={selected.value === place}
            onClick={() => (selected.value = selected.value === place ? null : place)}
          >
            {item.name} <small>{detail(item, place)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}
