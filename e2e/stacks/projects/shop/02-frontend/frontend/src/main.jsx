import React from 'react';
import { createRoot } from 'react-dom/client';

const read = async () => (await fetch('/api/shop')).json();

function Shop() {
  const [shop, setShop] = React.useState({ products: [], total: 0 });
  React.useEffect(() => void read().then(setShop), []);
  async function post(path, body) {
    const headers = { 'content-type': 'application/json' };
    await fetch(`/api/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
    setShop(await read());
  }
  return (
    <main>
      <h1>쇼핑몰</h1>
      <form action={(form) => post('products', Object.fromEntries(form))}>
        <input name="name" aria-label="이름" placeholder="이름" />
        <input name="price" aria-label="가격" placeholder="가격" />
        <button type="submit">등록</button>
      </form>
      <ul>
        {shop.products.map(({ id, name, price }) => (
          <li key={id}>
            {name} {price}원{' '}
            <button type="button" onClick={() => post(`cart/${id}`)}>
              담기
            </button>
          </li>
        ))}
      </ul>
      <output>합계 {shop.total}원</output>
    </main>
  );
}

createRoot(document.getElementById('root')).render(<Shop />);
