#![allow(missing_docs)]
use throng_import::*; use throng_math::*;
fn main(){
 let files:Vec<String>=std::env::args().skip(1).collect(); let s=300usize;
 let mut img=image::RgbImage::from_pixel(5*s as u32,(s*files.len()) as u32,[255,255,255].into());
 for (row,f) in files.iter().enumerate(){
  let t=std::time::Instant::now();
  if f.ends_with("png"){ if !std::path::Path::new(f).exists(){image::ImageBuffer::from_fn(2049,2049,|x,y|image::Luma([(30000.0+9000.0*(x as f32*0.02).sin()*(y as f32*0.031).cos()) as u16])).save(f).unwrap();} let t=std::time::Instant::now(); let l=level(&Source::file(f),&LevelSettings::default(),&throng_jobs::Jobs::serial()).unwrap().value; println!("{:?} {:?}",t.elapsed(),l.meshes[70].detail_levels.iter().map(|l|(l.triangles.len(),l.error)).collect::<Vec<_>>()); continue}
  let c=character(&Source::file(f),&CharacterSettings::default(),&throng_jobs::Jobs::serial()).unwrap().value; let el=t.elapsed();
  c.check().unwrap(); let h=c.stature().unwrap().height;
  let rest:Vec<_>=c.posed(None).unwrap().vertices().collect();
  let p=c.posed(c.clip_for(throng_model::Role::Walk).map(|k|(k,k.period()*0.1))).unwrap(); let b=p.bounds(); let v:Vec<_>=p.vertices().collect();
  print!("{} {el:.0?}:",f.rsplit('/').next().unwrap());
  for l in 0..=c.meshes[0].detail_levels.len(){
   let mut z=vec![f32::MIN;s*s]; let mut n=0; let mut far=vec![];
   for (mi,(m,v)) in c.meshes.iter().zip(&v).enumerate(){
    let tris=if l==0{&m.triangles}else{&m.detail_levels[l-1].triangles}; n+=tris.len();
    if l>0 && !tris.is_empty(){ for q in rest[mi].iter().step_by(1+rest[mi].len()/150){ far.push(tris.iter().map(|t|(closest::on_triangle(*q,t.map(|i|rest[mi][i as usize]))-q).norm()).fold(f32::MAX,f32::min)/h*100.0);} }
    let mat=&c.materials[m.material];
    for t in tris{ let t=t.map(|i|i as usize);
     let q=t.map(|i|{let d=(v[i]-b.center())/b.size().max()*s as f32*0.95; Vector3::new(d.x*0.8+d.z*0.6+s as f32/2.0,s as f32/2.0-d.y,d.z*0.8-d.x*0.6)});
     let e=|a:Vector3<f32>,b:Vector3<f32>,x:f32,y:f32|(b.x-a.x)*(y-a.y)-(b.y-a.y)*(x-a.x); let ar=e(q[0],q[1],q[2].x,q[2].y);
     if ar>0.0&&!mat.double_sided{continue}
     let lo=q[0].inf(&q[1]).inf(&q[2]);let hi=q[0].sup(&q[1]).sup(&q[2]);
     for y in lo.y as usize..(hi.y as usize+1).min(s){for x in lo.x as usize..(hi.x as usize+1).min(s){
      let (fx,fy)=(x as f32,y as f32); let w=[e(q[1],q[2],fx,fy)/ar,e(q[2],q[0],fx,fy)/ar,e(q[0],q[1],fx,fy)/ar];
      if !w.iter().all(|w|*w>=0.0){continue} let mix=|f:&dyn Fn(usize)->f32|(0..3).map(|k|w[k]*f(t[k])).sum::<f32>();
      let d=(0..3).map(|k|w[k]*q[k].z).sum::<f32>(); if d<z[y*s+x]{continue} z[y*s+x]=d;
      let nn:Vector3<f32>=(0..3).map(|k|m.influences[t[k]].blend(p.palette()).transform_vector(m.normals[t[k]])*w[k]).sum();
      let li=0.6+0.4*nn.normalize().dot(&Vector3::new(-0.3,0.7,0.65));
      let col=[0,1,2].map(|k|{let mut a=mat.base_color[k]; if !m.colors.is_empty(){a*=mix(&|i|m.colors[i][k])} let mut a=(a*li).sqrt();
       if let Some(tx)=mat.texture{let tx=&c.textures[tx]; let u=(mix(&|i|m.uvs[i][0]).rem_euclid(1.0)*tx.width as f32) as usize%tx.width as usize; let vv=(mix(&|i|m.uvs[i][1]).rem_euclid(1.0)*tx.height as f32) as usize%tx.height as usize; a*=tx.pixels[(vv*tx.width as usize+u)*4+k] as f32/255.0} (a*235.0) as u8});
      img.put_pixel((l*s+x) as u32,(row*s+y) as u32,col.into());
     }}
    }
   }
   far.sort_by(f32::total_cmp);
   if l==0{print!(" {n}")}else if !far.is_empty(){print!(" | {n} e{:.2} p95 {:.1} max {:.1}",c.meshes[0].detail_levels[l-1].error/h*100.0,far[far.len()*95/100],far[far.len()-1])}
  } println!();
 }
 img.save("/tmp/w/surf-look.png").unwrap();
}
