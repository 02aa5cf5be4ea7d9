import type { Style } from "../solver/sketch";

export function Legend({ styles }: { styles: Style[] }) {
  return (
    <ul class="legend" aria-label="Legend">
      {styles.map((style, place) => (
        <li key={place}>
          <i data-token={style.token} style={{ background: style.colour }} />
          {style.label}
        </li>
      ))}
    </ul>
  );
}
