import { expect, test } from '@playwright/test';

async function addProduct(page, name, price) {
  await page.goto('/');
  await page.getByLabel('이름').fill(name);
  await page.getByLabel('가격').fill(price);
  await page.getByRole('button', { name: '등록' }).click();
  const row = page.getByRole('listitem').filter({ hasText: name });
  await expect(row).toBeVisible();
  return row;
}

test('QA-01 상품을 등록한다', async ({ page }) => {
  const row = await addProduct(page, '사과', '1200');
  await page.reload();
  await expect(row).toContainText('1200원');
});

test('QA-02 장바구니에 담는다', async ({ page }) => {
  await (await addProduct(page, '배', '3000')).getByRole('button').click();
  await expect(page.getByRole('status')).toHaveText('합계 3000원');
});
